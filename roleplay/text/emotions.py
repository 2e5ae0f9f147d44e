"""The six emotions of the 2019 paper."""

EMOTIONS = ("neutrality", "happiness", "sadness", "disgust", "surprise", "anger")
