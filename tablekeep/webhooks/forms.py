from django import forms

from tablekeep.webhooks.models import LONGEST_URL


class WebhookForm(forms.Form):
    """Never drawn with what was sent, since the address is not to be shown again."""

    url = forms.CharField(
        label="Webhook address",
        required=False,
        max_length=LONGEST_URL,
        widget=forms.URLInput({"autocomplete": "off", "placeholder": "https://discord.com/api/webhooks/…"}),
        help_text="In Discord: Edit Channel, Integrations, Webhooks, New Webhook, then Copy Webhook URL.",
    )
    rolls = forms.BooleanField(label="Public rolls", required=False, initial=True, help_text="As they are made.")
    recaps = forms.BooleanField(required=False, initial=True, help_text="When published, without secret passages.")
    reminders = forms.BooleanField(
        label="Session reminders", required=False, initial=True, help_text="A day ahead, with the time and place."
    )
