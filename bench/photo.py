import io

from PIL import Image


def photo() -> bytes:
    """A new one each time, of 12 megapixels, with about as much detail as a phone's."""
    colors = [Image.effect_noise((250, 188), 60) for _ in "RGB"]
    image = Image.merge("RGB", colors).resize((4000, 3000), Image.Resampling.BILINEAR)
    image.save(file := io.BytesIO(), "JPEG", quality=90)
    return file.getvalue()
