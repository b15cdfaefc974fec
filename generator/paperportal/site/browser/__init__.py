"""What the browser loads beside the pages: styles, scripts and the papers as data."""
