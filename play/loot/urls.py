from django.urls import include, path

from play.loot import shop_views, views

shop = [
    path("", shop_views.price_list, name="shop"),
    path("open/", shop_views.set_open, name="shop_open"),
    path("resale/", shop_views.set_resale, name="shop_resale"),
    path("buy/<slug:ware_id>/", shop_views.buy, name="buy"),
    path("buy/<slug:ware_id>/quote/", shop_views.buy_quote, name="buy_quote"),
]

purse = [
    path("ledger/", views.ledger, name="ledger"),
    path("money/", views.move, name="move_money"),
    path("items/<slug:item_id>/", views.move, name="move_item"),
    path("items/<slug:item_id>/sell/", shop_views.sell, name="sell"),
    path("items/<slug:item_id>/sell/quote/", shop_views.sell_quote, name="sell_quote"),
]

urlpatterns = [
    path("", views.loot, name="loot"),
    path("split/", views.split, name="split"),
    path("split/quote/", views.split_quote, name="split_quote"),
    path("award/", views.award, name="award"),
    path("fallen/", views.strip, name="strip_fallen"),
    path("fallen/allow/", views.allow_looting, name="allow_looting"),
    path("trades/<slug:uid>/undo/", views.undo, name="undo_trade"),
    path("shop/", include(shop)),
    path("purses/<slug:uid>/", include(purse)),
]
