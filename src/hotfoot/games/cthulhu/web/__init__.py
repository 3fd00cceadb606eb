"""What both games show in the browser. Its templates are found as `cthulhu/`."""
