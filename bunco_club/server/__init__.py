"""Running the club: the embedded database, the web server and what guards them."""
