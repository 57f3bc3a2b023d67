from lounge.config.settings import *  # noqa: F403
from lounge.config.settings import INSTALLED_APPS

INSTALLED_APPS = [*INSTALLED_APPS, "tests.browser.example_page"]
ROOT_URLCONF = "tests.browser.example_page.urls"
