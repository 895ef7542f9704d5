from django.urls import path

from members.pictures.views import face, picture
from members.views import story

from . import views

urlpatterns = [
    path("nights/<int:night_id>/photos/", views.photos, name="photos"),
    path("photos/<int:photo_id>/", views.photo, name="photo"),
    path("pictures/<slug:picture_id>/<slug:size>.jpg", picture, name="picture"),
    path("members/<int:member_id>/photo/", face, name="face"),
    path("story/", story.story, name="story"),
    path("story/edit/", story.edit_story, name="edit_story"),
    path("story/<slug:picture_id>/photo.jpg", story.story_picture, name="story_picture"),
]
