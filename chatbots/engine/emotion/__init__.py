"""The 2019 paper: labelling emotions, and writing replies that have one."""
