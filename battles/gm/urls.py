from django.urls import include, path

from battles.gm import answer_views, dashboard, herald, moderation_views, nudges, ruling_views, scenarios, settings

campaign_routes = [
    path("settings/", settings.campaign_settings, name="campaign-settings"),
    path("factions/new/", settings.edit_faction, name="faction-new"),
    path("factions/<int:faction_id>/", settings.edit_faction, name="faction-edit"),
    path("members/<int:user_id>/", settings.edit_member, name="member-edit"),
    path("members/<int:user_id>/discipline/", moderation_views.discipline, name="member-discipline"),
    path("reports/<int:complaint_id>/", moderation_views.judge_complaint, name="complaint"),
    path("scenarios/<int:scenario_id>/delete/", scenarios.delete, name="scenario-delete"),
    path("announcements/", herald.announcements, name="campaign-announcements"),
    path("nudge/", nudges.nudge, name="nudge"),
    path("audit/", moderation_views.audit_log, name="audit-log"),
]
thread_routes = [
    path("correct/", ruling_views.correct, name="battle-correct"),
    path("reinforce/", ruling_views.reinforce, name="battle-reinforce"),
    path("rewind/<slug:key>/", ruling_views.rewind, name="battle-rewind"),
    path("pause/", ruling_views.pause, name="battle-pause"),
    path("resume/", ruling_views.resume, name="battle-resume"),
    path("extend/", ruling_views.extend, name="battle-extend"),
    path("pace/", ruling_views.set_pace, name="battle-pace"),
    path("replace/", ruling_views.replace_player, name="battle-replace"),
    path("cover/", ruling_views.cover, name="battle-cover"),
    path("end/", ruling_views.end, name="battle-end"),
    path("archive/", ruling_views.archive, name="battle-archive"),
    path("gm-view/", ruling_views.open_gm_view, name="gm-view"),
    path("save-scenario/", scenarios.save, name="scenario-save"),
]
post_routes = [
    path("answer/", answer_views.answer, name="post-answer"),
    path("flag/", moderation_views.flag, name="post-flag"),
    path("hide/", moderation_views.hide, name="post-hide"),
]
urlpatterns = [
    path("gm/", dashboard.dashboard, name="dashboard"),
    path("campaigns/<int:campaign_id>/", include(campaign_routes)),
    path("threads/<int:thread_id>/", include(thread_routes)),
    path("posts/<slug:key>/", include(post_routes)),
]
