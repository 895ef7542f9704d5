import segno
from django.utils.safestring import SafeString, mark_safe


def qr_svg(text: str) -> SafeString:
    """A QR code that fills its container. It is dark on white in dark mode too, for cameras."""
    code = segno.make_qr(text, error="m")
    svg = code.svg_inline(omitsize=True, light="#fff", svgclass=None, lineclass=None)
    return mark_safe(svg.replace("<svg", '<svg role="img" aria-label="QR code"', 1))
