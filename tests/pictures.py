"""A 28×28 digit as the picture files that people bring. Each condition gives a file's bytes."""

import io

import cv2
import numpy as np
from PIL import Image, ImageDraw

from model.data.bundled import mnist


def encoded(pixels, kind="PNG", **options):
    file = io.BytesIO()
    Image.fromarray(pixels).save(file, kind, **options)
    return file.getvalue()


def enlarged(digit, side=224):
    return cv2.resize(digit, (side, side), interpolation=cv2.INTER_CUBIC)


def page_of(text):
    """In MNIST's test digits, 56 pixels high, dark on white."""
    lines = text.split("\n")
    page, test = np.zeros((100 * len(lines) + 20, 90 * max(map(len, lines)) + 60), np.uint8), mnist().test
    for number, line in enumerate(lines):
        top, left = 100 * number + 15, 30
        for letter in line:
            if letter.isdigit():
                ink = enlarged(test.images[test.labels == int(letter)][2], 80)
                ink = ink[:, ink.max(0) > 30]
                page[top : top + 80, left : left + ink.shape[1]] = ink
                left += ink.shape[1] + 12
            elif letter == " ":
                left += 80
            else:
                (x, y), (across, down) = {
                    ".": ((4, 66), (1, 0)),
                    ",": ((7, 64), (-5, 16)),
                    "-": ((0, 40), (28, 0)),
                }[letter]
                cv2.line(page, (left + x, top + y), (left + x + across, top + y + down), (255,), 5)
                left += 24 + max(across - 10, 0)
    return 255 - page


def painted(ink, ink_colour, paper_colour):
    share = ink[..., None] / 255
    return (share * ink_colour + (1 - share) * paper_colour).round().astype(np.uint8)


def clean(digit, random):
    return encoded(255 - enlarged(digit))


def light_on_dark(digit, random):
    return encoded(painted(enlarged(digit), (230, 230, 230), (30, 30, 40)), "BMP")


def coloured(digit, random):
    inks = [(220, 30, 30), (30, 60, 200), (250, 220, 0), (0, 160, 60)]
    papers = [(255, 255, 255), (255, 250, 205), (100, 130, 110)]
    return encoded(painted(enlarged(digit), random.choice(inks), random.choice(papers)), "WEBP")


def alpha_only(digit, random):
    return encoded(np.dstack([np.full((224, 224, 3), random.choice((0, 255)), np.uint8), enlarged(digit)]))


def sixteen_bits(digit, random):
    return encoded((255 - enlarged(digit)).astype(np.uint16) * 257, random.choice(("PNG", "TIFF")))


def exif_rotation(digit, random):
    orientation, turns = ((6, 1), (3, 2), (8, 3))[random.integers(3)]
    exif = Image.Exif()
    exif[0x0112] = orientation
    return encoded(np.rot90(255 - enlarged(digit), turns).copy(), "JPEG", exif=exif)


def hairline(digit, random):
    """Thinned to one pixel by Zhang and Suen's rule."""
    ink = np.pad(enlarged(digit) > 100, 1)
    ring = ((-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1))
    while True:
        before = ink.sum()
        for first, second in (((0, 2, 4), (2, 4, 6)), ((0, 2, 6), (0, 4, 6))):
            y, x = np.nonzero(ink)
            near = np.array([ink[y + down, x + across] for down, across in ring])
            is_edge = (near.sum(0) >= 2) & (near.sum(0) <= 6) & ((~near & np.roll(near, -1, 0)).sum(0) == 1)
            gone = is_edge & ~near[list(first)].all(0) & ~near[list(second)].all(0)
            ink[y[gone], x[gone]] = False
        if ink.sum() == before:
            return encoded(np.where(ink, 0, 255).astype(np.uint8))


def fat_marker(digit, random):
    return encoded(255 - cv2.dilate(enlarged(digit), cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (13, 13))))


def small_in_a_corner(digit, random):
    sides = [(5, 555), (555, 5)]
    return encoded(255 - np.pad(enlarged(digit, 40), (sides[random.integers(2)], sides[random.integers(2)])))


def touching_the_edges(digit, random):
    ink = enlarged(digit)
    left, top, width, height = cv2.boundingRect((ink > 127).view(np.uint8))
    return encoded(255 - ink[top : top + height, left : left + width])


def specks(digit, random):
    ink = np.pad(enlarged(digit), 60)
    for x, y in random.integers(0, len(ink), (12, 2)).tolist():
        cv2.circle(ink, (x, y), int(random.integers(1, 4)), 255, -1)
    return encoded(255 - ink)


def screenshot_border(digit, random):
    widths = random.integers(1, 12) * np.maximum(random.integers(0, 2, (2, 2)), random.integers(2))
    return encoded(np.pad(255 - enlarged(digit), widths, constant_values=random.choice((0, 60, 160))))


def shaded_photo(digit, random, ruled=False, shape=(480, 640)):
    height, width = shape
    side = int(height * random.uniform(0.4, 0.9))
    top, left = random.integers(height - side), random.integers(width - side)
    ink = np.pad(enlarged(digit, side), ((top, height - side - top), (left, width - side - left)))
    paper = np.full((*shape, 3), (235, 230, 215), np.uint8)
    if ruled:
        tilt, pitch = random.uniform(-0.06, 0.06) * width, height / random.uniform(5, 12)
        for y in np.arange(-pitch / 2, height + pitch, pitch):
            cv2.line(paper, (0, int(y)), (width, int(y + tilt)), (130, 150, 200), height // 240, cv2.LINE_AA)
        cv2.line(
            paper, (width // 10, 0), (int(width // 10 - tilt / 2), height), (220, 120, 120), height // 240
        )
    y, x = np.ogrid[-1 : 1 : height * 1j, -1 : 1 : width * 1j]
    angle = random.uniform(0, 2 * np.pi)
    along = x * np.cos(angle) + y * np.sin(angle)
    light = (0.8 + 0.13 * along) * (1 - 0.08 * (x * x + y * y)) * (0.87 + 0.13 * np.tanh(15 * (along + 0.4)))
    photo = painted(ink, (40, 40, 90), paper) * light[..., None] + random.normal(0, 7, (*shape, 1))
    return encoded(photo.clip(0, 255).astype(np.uint8), "JPEG", quality=80)


def on_a_desk(digit, random):
    sheet = painted(np.pad(enlarged(digit, 160), ((70, 70), (120, 120))), (30, 30, 60), (230, 228, 220))
    desk = cv2.resize(random.normal((120, 80, 50), 25, (60, 4, 3)), (640, 480)).clip(0, 255).astype(np.uint8)
    placing = cv2.getRotationMatrix2D((200, 150), random.uniform(-10, 10), 1) + np.array(
        [(0, 0, 120), (0, 0, 90)]
    )
    photo = cv2.warpAffine(sheet, placing, (640, 480), desk, borderMode=cv2.BORDER_TRANSPARENT)
    return encoded((photo + random.normal(0, 5, photo.shape)).clip(0, 255).astype(np.uint8), "JPEG")


def in_a_box(digit, random):
    picture = Image.fromarray(255 - np.pad(enlarged(digit, 120), ((30, 30), (60, 160))))
    ImageDraw.Draw(picture).rounded_rectangle((10, 10, 330, 170), 14, outline=90, width=2)
    return encoded(np.asarray(picture))


def ruled_photo(digit, random):
    return shaded_photo(digit, random, ruled=True)


CONDITIONS = (
    clean,
    light_on_dark,
    coloured,
    alpha_only,
    sixteen_bits,
    exif_rotation,
    hairline,
    fat_marker,
    small_in_a_corner,
    touching_the_edges,
    specks,
    screenshot_border,
    shaded_photo,
    ruled_photo,
    on_a_desk,
    in_a_box,
)
