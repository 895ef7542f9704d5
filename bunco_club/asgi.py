"""The ASGI application. `serve` opens the database and then loads this."""

from django.core.asgi import get_asgi_application

application = get_asgi_application()
