import pytest

from rules.maps.file_names import cells_across


@pytest.mark.parametrize(
    "name",
    [
        "crypt_30x20.jpg",
        "Crypt [30 X 20] (night).png",
        "crypt.30×20.webp",
        "30-by-20 crypt.jpg",
        "crypt_20x30.jpg",
        "crypt_2100x1400_30x20_70ppi.jpg",
        "2x2 pack, crypt 30x20.jpg",
    ],
)
def test_a_name_gives_the_cells_across(name):
    assert cells_across(name, 2100, 1400) == 30


@pytest.mark.parametrize("name", ["crypt.jpg", "crypt_2100x1400.jpg", "crypt_30x30.jpg", "0x0.png", "22.3x2.png"])
def test_figures_that_are_no_grid_of_that_picture_are_ignored(name):
    assert cells_across(name, 2100, 1400) is None


def test_a_small_pictures_size_in_pixels_is_no_grid():
    assert cells_across("crypt_300x200.png", 300, 200) is None
