"""The page behind the link for the first staff account."""

from django.contrib import admin, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.debug import sensitive_post_parameters

from accounts import guests
from accounts.forms import SignUpForm
from accounts.models import User
from accounts.views.shared import ask_to_confirm
from lounge.desk import first_staff
from lounge.lib.views import form_page, posted


@sensitive_post_parameters()
@form_page
def sign_up(request: HttpRequest, token: str) -> HttpResponse:
    context = admin.site.each_context(request) | {"title": "The first staff account"}
    if link := first_staff.find(token):
        visitor = guests.signed_in(request)
        form = SignUpForm(posted(request), guest=visitor if visitor and visitor.is_guest else None)
        form.fields["password1"].help_text = "At least 8 characters. It opens everything here."
        if not form.is_valid():
            return render(request, "admin/desk/first_staff.html", context | {"form": form})
        given = form.cleaned_data
        member = User(username=given["username"], new_email=given.get("email", ""))
        member.set_password(given["password1"])
        if first_staff.use(link, member):
            guests.sign_in(request, member)
            messages.success(request, "This is your desk. Name and logo makes the lounge your own.")
            if member.new_email:
                ask_to_confirm(request, member)
            return redirect("admin:index")
    return render(request, "admin/desk/first_staff.html", context, status=404)
