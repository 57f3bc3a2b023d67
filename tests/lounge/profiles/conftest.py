from tests.accounts.conftest import _quick_and_steady  # noqa: F401
