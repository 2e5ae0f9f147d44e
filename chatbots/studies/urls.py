from django.urls import include, path

from chatbots.studies.views import raters, results, studies

of_study = [
    path("", studies.overview, name="study"),
    path("prepare/", studies.prepare, name="prepare_study"),
    path("close/", studies.close, name="close_study"),
    path("delete/", studies.delete, name="delete_study"),
    path("systems/", studies.add_system, name="add_study_system"),
    path("systems/<int:system>/remove/", studies.remove_system, name="remove_study_system"),
    path("links/", studies.add_link, name="add_rater_link"),
    path("links/<int:link>/revoke/", studies.revoke, name="revoke_rater_link"),
    path("raters/<int:number>/exclude/", studies.exclude, name="exclude_rater"),
    path("results/", results.results, name="study_results"),
    path("answers/", results.answers, name="study_answers"),
    path("tables/<slug:name>.<slug:suffix>", results.table_file, name="study_table"),
    path("questions.csv", results.questions_file, name="study_questions"),
    path("raw-ratings.csv", results.ratings_file, name="study_ratings"),
    path("ntcir.zip", results.ntcir_file, name="study_ntcir"),
]

urlpatterns = [
    path("c/<slug:slug>/studies/", studies.study_list, name="studies"),
    path("c/<slug:slug>/studies/new/<slug:protocol>/", studies.new_study, name="new_study"),
    path("c/<slug:slug>/studies/<int:pk>/", include(of_study)),
    path("rate/join/<slug:token>/", raters.join_study, name="join_study"),
    path("rate/<slug:token>/", raters.rate, name="rate"),
]
