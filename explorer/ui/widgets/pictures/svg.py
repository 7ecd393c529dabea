"""A picture as SVG: its shapes and text, in a form that any reader shows."""

import re
from base64 import b64decode, b64encode
from xml.etree.ElementTree import Element, SubElement, fromstring, tostring

from PySide6.QtCore import QBuffer, QRectF
from PySide6.QtGui import QImage, QPainter, QPainterPath, QTransform
from PySide6.QtSvg import QSvgGenerator

from explorer.ui.theme.theme import MONO_FAMILY, theme
from explorer.ui.widgets.figure import Figure
from explorer.ui.widgets.pictures.picture import Picture, png_of

_SVG = "http://www.w3.org/2000/svg"
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_PNG = "data:image/png;base64,"
_IMAGE_SIDE = 1_024
_NUMBER = r"-?[\d.]+(?:e[-+]?\d+)?"
_POINT = re.compile(f"({_NUMBER}),({_NUMBER})")


def svg_of(picture: Picture) -> bytes:
    figure = picture.draw()
    width, height = figure.size.width(), figure.size.height()
    size = {"width": str(width), "height": str(height)}
    root = Element("svg", size, xmlns=_SVG, viewBox=f"0 0 {width} {height}")
    SubElement(root, "title").text = _NOT_IN_XML.sub("\ufffd", picture.name)
    SubElement(root, "rect", size, fill=theme().colors.card)
    root.extend(_drawing(figure, picture.widget.logicalDpiY()))
    content: bytes = tostring(root, "utf-8", xml_declaration=True)
    return content


def _drawing(figure: Figure, dots_an_inch: int) -> list[Element]:
    buffer, generator = QBuffer(), QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)
    generator.setOutputDevice(buffer)
    generator.setSize(figure.size)
    generator.setResolution(dots_an_inch)
    with QPainter(generator) as painter:
        figure.paint(painter)
    text = bytes(buffer.data().data()).decode("utf-8", "replace")
    root = fromstring(_NOT_IN_XML.sub("\ufffd", text))
    for element in root.iter():
        element.tag = element.tag.removeprefix(f"{{{_SVG}}}")
        _make_portable(element)
    for group in root.iter("g"):
        _straighten_hairlines(group)
    for shape in root.iterfind(".//clipPath/*"):
        shape.attrib.pop("vector-effect", None)
    _drop_empty(root)
    return list(root)


def _make_portable(element: Element) -> None:
    """A font that may be missing gets a stand-in."""
    for key, value in element.items():
        if key == "font-family":
            generic = "Consolas, monospace" if value == MONO_FAMILY else "Arial, sans-serif"
            element.set(key, f"'{value}', {generic}")
        elif key == "{http://www.w3.org/1999/xlink}href":
            del element.attrib[key]
            element.set("xmlns:xlink", "http://www.w3.org/1999/xlink")
            element.set("xlink:href", _enlarged(value))


def _enlarged(address: str) -> str:
    """A heat map has one pixel a cell, and most readers would blur one cell into the next."""
    if not address.startswith(_PNG):
        return address
    image = QImage.fromData(b64decode(address.removeprefix(_PNG)))
    width, height = (side * max(1, _IMAGE_SIDE // side) for side in (image.width(), image.height()))
    return _PNG + b64encode(png_of(image.scaled(width, height))).decode()


def _straighten_hairlines(group: Element) -> None:
    """Plots draw in the units of their data, with strokes that must not scale. Many readers
    scale them all the same, so such shapes are moved into pixels."""
    numbers = [float(number) for number in re.findall(_NUMBER, group.get("transform", ""))]
    shapes = [shape for shape in group if shape.get("vector-effect") == "non-scaling-stroke"]
    if len(numbers) != 6 or not shapes:
        return
    matrix, transform = QTransform(*numbers), group.attrib.pop("transform")
    for shape in group:
        if shape in shapes:
            del shape.attrib["vector-effect"]
            _move(shape, matrix)
        else:
            shape.set("transform", transform)


def _move(shape: Element, matrix: QTransform) -> None:
    def moved(point: re.Match[str]) -> str:
        x, y = float(point[1]), float(point[2])
        across = matrix.m11() * x + matrix.m21() * y + matrix.dx()
        return f"{across:.2f},{matrix.m12() * x + matrix.m22() * y + matrix.dy():.2f}"

    if shape.tag in ("rect", "circle", "ellipse"):
        corners = _outline(shape).toFillPolygon(QTransform.fromScale(100, 100)).toList()
        shape.tag = "polygon"
        shape.attrib = {"points": " ".join(f"{p.x() / 100},{p.y() / 100}" for p in corners)}
    for key in shape.attrib.keys() & {"d", "points"}:
        shape.set(key, _POINT.sub(moved, shape.attrib[key]))


def _outline(shape: Element) -> QPainterPath:
    def read(*keys: str) -> list[float]:
        return [float(shape.get(key, shape.get("r", "0"))) for key in keys]

    path = QPainterPath()
    if shape.tag == "rect":
        path.addRect(QRectF(*read("x", "y", "width", "height")))
    else:
        x, y, across, down = read("cx", "cy", "rx", "ry")
        path.addEllipse(QRectF(x - across, y - down, 2 * across, 2 * down))
    return path


def _drop_empty(parent: Element) -> None:
    """Qt opens a group at every change of pen, whether or not anything is drawn with it.
    An unseen letter holds the place of each tile in a sentence."""
    for child in parent:
        _drop_empty(child)
    parent[:] = [c for c in parent if c.tag != "text" or c.get("fill-opacity") != "0"]
    parent[:] = [c for c in parent if len(c) or c.tag not in ("g", "defs", "title", "desc")]
