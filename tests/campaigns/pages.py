from tests.support.cast import client_of


class OpenForm:
    """A page's form, left open in someone's browser: it is sent with the values that it was drawn with."""

    def __init__(self, person, address):
        self.client, self.address = client_of(person), address
        self.form = self.client.get(address).context["form"]

    def send(self, **typed):
        shown = {field.name: field.value() for field in self.form}
        data = {name: value for name, value in (shown | typed).items() if value is not False and value is not None}
        response = self.client.post(self.address, data)
        if response.status_code == 200:
            self.form = response.context["form"]
        return response
