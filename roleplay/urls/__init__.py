from django.urls import include, path

urlpatterns = [
    path("", include("roleplay.urls.exchange")),
    path("", include("roleplay.urls.fans")),
    path("", include("roleplay.urls.trust")),
]
