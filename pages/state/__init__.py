"""What outlasts one drawing of a page: the URL, the workspace, the study and its jobs."""
