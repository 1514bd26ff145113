from tests.fragments.conftest import german, make, parser  # noqa: F401
