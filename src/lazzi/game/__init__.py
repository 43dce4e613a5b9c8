"""The one turn pipeline, which every interface calls."""
