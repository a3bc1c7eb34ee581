"""What browser tests share: devices, and the steps that a visitor takes."""

DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
PHONE_SIDEWAYS = PHONE | {"viewport": {"width": 844, "height": 390}}
PASSWORD = "seven-of-hearts"


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def sign_up(page, name):
    page.get_by_label("Name").fill(name)
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("Password again").fill(PASSWORD)
    button(page, "Sign up").click()


def fits_sideways(page):
    return page.evaluate(
        """width => [document.documentElement, ...document.querySelectorAll('#lobby')]
            .every(box => box.scrollWidth <= width)""",
        page.viewport_size["width"],
    )


def is_for_play(socket):
    """Every signed-in page also has the person's own socket, which may open first."""
    return "/ws/me/" not in socket.url
