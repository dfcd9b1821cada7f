"""Certificates as text, pages, LaTeX and files for other tools."""
