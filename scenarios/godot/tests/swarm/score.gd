extends Node

var points: int = 0
