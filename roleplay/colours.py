"""A character's light and dark palettes, legible whichever colour its owner picks."""

Colour = tuple[int, ...]

BLACK, WHITE = (0, 0, 0), (255, 255, 255)
# WCAG asks 4.5 of text.
LEAST_CONTRAST = 4.8
# Each background is a grey with this share of the character's colour.
LIGHT = {
    "page": ("fafafa", 0.03),
    "surface": ("ffffff", 0),
    "sunken": ("f4f4f4", 0.05),
    "accent-soft": ("ffffff", 0.12),
    "line": ("e6e6e6", 0.07),
}
DARK = {
    "page": ("131215", 0.03),
    "surface": ("1e1d21", 0.04),
    "sunken": ("29282d", 0.06),
    "accent-soft": ("1e1d21", 0.2),
    "line": ("343338", 0.07),
}
GREY = "807880"


def parse(digits: str) -> Colour:
    return tuple(bytes.fromhex(digits))


def mix(base: Colour, added: Colour, share: float) -> Colour:
    return tuple(round(a + (b - a) * share) for a, b in zip(base, added, strict=True))


def luminance(colour: Colour) -> float:
    red, green, blue = (
        part / 255 / 12.92 if part <= 10 else ((part / 255 + 0.055) / 1.055) ** 2.4
        for part in colour
    )
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)


def contrast(first: Colour, second: Colour) -> float:
    darker, lighter = sorted(map(luminance, (first, second)))
    return (lighter + 0.05) / (darker + 0.05)


def legible(colour: Colour, backgrounds: list[Colour], towards: Colour) -> Colour:
    """The colour, moved towards black or white until it can be read on every background."""
    shades = (mix(colour, towards, step / 50) for step in range(51))
    return next(s for s in shades if all(contrast(s, b) >= LEAST_CONTRAST for b in backgrounds))


def palette(digits: str, *, dark: bool) -> dict[str, Colour]:
    """Values for site.css's variables."""
    own = parse(digits)
    greys, ink = (DARK, WHITE) if dark else (LIGHT, BLACK)
    shades = {name: mix(parse(grey), own, share) for name, (grey, share) in greys.items()}
    backgrounds = [shade for name, shade in shades.items() if name != "line"]
    return shades | {
        "own": own,
        "accent": legible(own, backgrounds, ink),
        "on-accent": shades["page"] if dark else WHITE,
        "muted": legible(parse(GREY), backgrounds, ink),
    }


def stylesheet(digits: str) -> str:
    def rule(dark: bool) -> str:
        values = palette(digits, dark=dark).items()
        variables = "".join(f"--{name}:#{bytes(colour).hex()};" for name, colour in values)
        return f".palette-{digits}{{{variables}}}"

    return f"{rule(False)}\n@media (prefers-color-scheme: dark){{{rule(True)}}}\n"
