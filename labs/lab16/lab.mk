# This lab calls an instrument for what is no lesson.
TOOL_LABS += lab16
