"""Searches for trees and ladders that may make some mistakes."""
