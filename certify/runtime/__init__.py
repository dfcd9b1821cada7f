"""Running a job within its limits, and spreading it over cores or a cluster."""
