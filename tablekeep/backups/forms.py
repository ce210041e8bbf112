import tempfile
from pathlib import Path

from django import forms
from django.conf import settings

from campaigns.core.users import Site


class RoutineForm(forms.ModelForm[Site]):
    backup_hour = forms.TypedChoiceField(
        label="At", coerce=int, choices=[(hour, f"{hour:02}:00 UTC") for hour in range(24)]
    )
    backups_kept = forms.IntegerField(label="Number to keep", min_value=1, max_value=365)

    class Meta:
        model = Site
        fields = ["backs_up_nightly", "backup_hour", "backups_kept", "backup_folder"]
        labels = {"backs_up_nightly": "Back up every night", "backup_folder": "Folder"}
        help_texts = {
            "backup_folder": "A folder on the server, best on another disk. Leave it empty to use the data folder."
        }

    def clean_backup_folder(self) -> str:
        if not (typed := self.cleaned_data["backup_folder"]):
            return ""
        if not Path(typed).is_absolute():
            raise forms.ValidationError("Give the whole path, such as /mnt/backups.")
        folder = Path(typed).resolve()
        served = (settings.STATIC_ROOT, settings.MEDIA_ROOT, *settings.STATICFILES_DIRS)
        if any(folder.is_relative_to(Path(each).resolve()) for each in served):
            raise forms.ValidationError("The site serves files from that folder. Choose another.")
        try:
            tempfile.TemporaryFile(dir=folder).close()
        except OSError as error:
            raise forms.ValidationError(f"The site cannot write there: {error.strerror}.") from None
        return str(typed)
