"""Pictures that sit in a line of text."""

from __future__ import annotations

import posixpath
from itertools import count

from mootbox_legal.docx import xml
from mootbox_legal.docx.xml import Element
from mootbox_word.editing import inline
from mootbox_word.editing.draft import Draft
from mootbox_word.editing.new_content import invalid

EMU_PER_POINT = 12_700
_DRAWING = "http://schemas.openxmlformats.org/drawingml/2006"
_MARKUP = f"""<w:drawing xmlns:w="{xml.W_URI}" xmlns:r="{xml.R_URI}" xmlns:a="{_DRAWING}/main"
 xmlns:wp="{_DRAWING}/wordprocessingDrawing" xmlns:pic="{_DRAWING}/picture"><wp:inline><wp:extent
 {{size}}/><wp:docPr id="{{id}}" name="Picture {{id}}"/><wp:cNvGraphicFramePr><a:graphicFrameLocks
 noChangeAspect="1"/></wp:cNvGraphicFramePr><a:graphic><a:graphicData
 uri="{_DRAWING}/picture"><pic:pic><pic:nvPicPr><pic:cNvPr id="0"
 name=""/><pic:cNvPicPr/></pic:nvPicPr><pic:blipFill><a:blip
 r:embed="{{link}}"/><a:stretch><a:fillRect/></a:stretch></pic:blipFill><pic:spPr><a:xfrm><a:off
 x="0" y="0"/><a:ext {{size}}/></a:xfrm><a:prstGeom
 prst="rect"/></pic:spPr></pic:pic></a:graphicData></a:graphic></wp:inline></w:drawing>"""


def is_inline_picture(drawing: Element) -> bool:
    return drawing.find("{*}inline//{*}blip") is not None


def store(draft: Draft, data: bytes, suffix: str, media: str) -> str:
    """Add a picture's file, and return its name."""
    folder = posixpath.join(posixpath.dirname(draft.document.main), "media")
    name = draft.free_name(f"{folder}/image{number}{suffix}" for number in count(1))
    draft.store(name, data, media)
    return name


def new_picture(draft: Draft, part: str, data: bytes) -> Element:
    """A run that shows the picture at its own size."""
    from docx.image.image import Image

    try:
        image = Image.from_blob(data)
        size = f'cx="{int(image.width)}" cy="{int(image.height)}"'
    except Exception:  # The library has no one exception for a damaged file.
        raise invalid("The picture is not a PNG, JPEG, GIF, BMP or TIFF file.") from None
    link = draft.link(part, "image", store(draft, data, f".{image.ext}", image.content_type))
    markup = _MARKUP.format(size=size, id=next(draft.ids), link=link)
    return inline.run_of(xml.parse(markup.encode()))
