import pytest

from lounge.desk.models import Operator
from tests.support.visitors import Page


@pytest.mark.parametrize("path", ["/about/", "/privacy/"])
def test_the_contact_that_staff_set_is_on_both_pages(staff, client, path):
    assert Page(client.get("/rules/").text).all(f"footer [href='{path}']")
    assert "not yet said how to reach them" in client.get(path).text
    form = {"name": "Mama Put <Club>", "email": "desk@whot.example", "phone": "0803 000 0000"}
    staff.post(f"/admin/desk/operator/{Operator.objects.get().pk}/change/", form)
    page = Page(client.get(path).text)
    assert all(value in page.text("main") for value in form.values())
    assert page.all("[href='mailto:desk@whot.example']")
