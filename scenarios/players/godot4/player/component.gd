extends Node

var ticks: int = 0
