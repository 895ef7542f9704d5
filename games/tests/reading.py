"""Reading a page as a person would, and what it cost."""

import html
import re

from django.db import connection
from django.test.utils import CaptureQueriesContext


def words(response):
    assert response.status_code == 200
    text = re.sub(r"<style>.*?</style>|</?(?:a|strong)\b[^>]*>", "", response.content.decode())
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", text)).split())


def count_queries(client, path):
    with CaptureQueriesContext(connection) as queries:
        assert client.get(path).status_code == 200
    return len(queries)
