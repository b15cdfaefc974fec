"""Turns the owner's two colours into shades that stay readable in both schemes."""

from __future__ import annotations

import colorsys

from paperportal.settings import Settings

Rgb = tuple[float, float, float]

# WCAG asks for 4.5 against the background. The margin covers the tinted backgrounds of badges and cards.
CONTRAST = 6.5
_LIGHT_BACKGROUND: Rgb = (1.0, 1.0, 1.0)
_DARK_BACKGROUND: Rgb = (0.11, 0.125, 0.15)
# Where a setting is not given, our colour of that name follows one of Material's, on a body that meets the
# condition. Indigo is the accent of a site that has chosen none, and suits few of the other colours.
_MATERIALS_COLOURS = (
    ("color", "primary", ":not([data-md-color-primary=portal])", "--md-typeset-a-color"),
    ("accent", "accent", ":not([data-md-color-accent=portal])", "--md-accent-fg-color"),
    ("accent", "accent", ":is([data-md-color-accent=indigo],:not([data-md-color-accent]))", "--pp-primary"),
)


def colour_tokens(settings: Settings) -> str:
    """CSS custom properties for the light and the dark scheme."""
    primary, accent = _parse(settings.color), _parse(settings.accent)

    def scheme(background: Rgb, tint: float) -> str:
        shades = {"primary": _readable(primary, background), "accent": _readable(accent, background)}
        shades |= {f"{name}-soft": _mix(shade, background, tint) for name, shade in shades.items()}
        return "".join(f"--pp-{name}:{_hex(shade)};" for name, shade in shades.items())

    brand = _readable(primary, _LIGHT_BACKGROUND, contrast=8)
    return (
        f"body{{--pp-brand:{_hex(brand)};{scheme(_LIGHT_BACKGROUND, 0.09)}}}\n"
        f'@media screen{{body[data-md-color-scheme="slate"]{{{scheme(_DARK_BACKGROUND, 0.13)}}}}}\n'
    ) + "".join(
        _following_material(name, condition, source)
        for setting, name, condition, source in _MATERIALS_COLOURS
        if setting not in settings.model_fields_set
    )


def _following_material(name: str, condition: str, source: str) -> str:
    """The hue of Material's palette, whichever the reader has switched to, at a readable lightness."""
    body = f"body{condition}"
    # Owners set their own colours on the body or on its children.
    light, dark = (f"{one},{one}>:not(.pp-page)" for one in (body, f'{body}[data-md-color-scheme="slate"]'))
    soft = f"--pp-{name}-soft:color-mix(in srgb,var(--pp-{name}) 11%,var(--pp-bg));"
    brand = f"--pp-brand:oklch(from var({source}) min(l,.4) min(c,.12) h);" if name == "primary" else ""
    return (
        f"{light}{{--pp-{name}:oklch(from var({source}) min(l,.45) min(c,.16) h);{soft}{brand}}}\n"
        f"@media screen{{{dark}"
        f"{{--pp-{name}:oklch(from var({source}) max(l,.78) min(c,.14) h);{soft}}}}}\n"
    )


def _parse(colour: str) -> Rgb:
    red, green, blue = (byte / 255 for byte in bytes.fromhex(colour[1:]))
    return red, green, blue


def _hex(colour: Rgb) -> str:
    return "#" + bytes(round(channel * 255) for channel in colour).hex()


def _mix(colour: Rgb, background: Rgb, share: float) -> Rgb:
    red, green, blue = (a * share + b * (1 - share) for a, b in zip(colour, background, strict=True))
    return red, green, blue


def _luminance(colour: Rgb) -> float:
    red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in colour)
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)


def _readable(colour: Rgb, background: Rgb, contrast: float = CONTRAST) -> Rgb:
    """The nearest shade of the same hue that has enough contrast with the background."""
    hue, lightness, saturation = colorsys.rgb_to_hls(*colour)
    step = -0.01 if _luminance(background) > 0.5 else 0.01
    while 0 <= lightness + step <= 1:
        darker, lighter = sorted((_luminance(colour), _luminance(background)))
        if (lighter + 0.05) / (darker + 0.05) >= contrast:
            break
        lightness += step
        colour = colorsys.hls_to_rgb(hue, lightness, saturation)
    return colour
