import secrets
from io import BytesIO

from django.core.exceptions import ValidationError
from django.core.files.base import ContentFile, File
from django.utils.translation import gettext as _
from PIL import Image, ImageOps

MAX_MEGABYTES = 10
MAX_MEGAPIXELS = 50
SIDE = 512


def encode_portrait(upload: File[bytes]) -> ContentFile[bytes]:
    """A square WebP made from the pixels alone, so no metadata or payload survives."""
    too_large = ValidationError(
        _("A picture can be at most %(megabytes)d MB and %(megapixels)d megapixels.")
        % {"megabytes": MAX_MEGABYTES, "megapixels": MAX_MEGAPIXELS}
    )
    if upload.size > MAX_MEGABYTES * 2**20:
        raise too_large
    try:
        with Image.open(upload, formats=["JPEG", "PNG", "WEBP", "GIF"]) as picture:
            if picture.width * picture.height > MAX_MEGAPIXELS * 10**6:
                raise too_large
            upright = ImageOps.exif_transpose(picture).convert("RGBA")
    except Image.DecompressionBombError as error:
        raise too_large from error
    except (OSError, SyntaxError, ValueError) as error:
        raise ValidationError(_("Choose a JPEG, PNG, WebP or GIF picture.")) from error
    encoded = BytesIO()
    # Faces are usually above the middle.
    ImageOps.fit(upright, (SIDE, SIDE), centering=(0.5, 0.2)).save(encoded, "WEBP", quality=88)
    return ContentFile(encoded.getvalue(), name=f"{secrets.token_hex(8)}.webp")
