from django import forms, template

from accounts import devices, names

register = template.Library()

register.filter("device_name", devices.name_of)


@register.filter
def clashes(form: forms.BaseForm) -> bool:
    """Whether it refused a name because somebody has it, who may be this visitor."""
    return any(form.has_error(field, names.CLASH) for field in form.errors)
