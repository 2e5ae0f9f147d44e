from django.urls import include, path

from roleplay.api import exchange as api
from roleplay.views import exchange as views

pages = [
    path("", views.data_page, name="data"),
    path("export/", views.export, name="export"),
    path("import/", views.upload, name="upload"),
    path("import/status/", views.import_status, name="import_status"),
    path("import/<int:pk>/", views.decide_on_upload, name="decide_on_upload"),
    path("releases/", views.new_release, name="new_release"),
    path("releases/<int:number>/", views.release, name="release"),
]
endpoints = [
    path("export/", api.ExportView.as_view()),
    path("releases/", api.ReleaseList.as_view()),
    path("releases/<int:number>/download/", api.ReleaseDownload.as_view()),
]

urlpatterns = [
    path("c/<slug:slug>/data/", include(pages)),
    path("api/v1/characters/<slug:slug>/", include(endpoints)),
]
