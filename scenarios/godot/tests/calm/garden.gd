# In two seconds: 10 coins, at most 3 at once; 4 leaves, made on a thread; and 2 sparks, which the
# game pools. Moves, a pause and nodes made in code add to none of these.
extends Node2D

const SPARK: PackedScene = preload("res://spark.tscn")

@export var coin_scene: PackedScene

var _frame: int = 0
var _coins: Array[Node] = []
var _sparks: Array[Node] = []


func _ready() -> void:
	process_mode = Node.PROCESS_MODE_ALWAYS
	for _i: int in 2:
		_sparks.append(SPARK.instantiate())


func _process(_delta: float) -> void:
	_frame += 1
	get_tree().paused = _frame >= 40 and _frame < 60
	if _frame % 10 == 0 and _frame <= 100:
		_drop_coin()
	if _frame % 10 == 5 and _coins:
		_coins[-1].reparent($Bag)
	if _frame == 12:
		$Placed.reparent($Bag)
		add_child(Node2D.new())
	if _frame == 20:
		WorkerThreadPool.wait_for_task_completion(WorkerThreadPool.add_task(_grow_leaves))
	for spark: Node in _sparks:
		if _frame % 8 == 1:
			add_child(spark)
		elif _frame % 8 == 7:
			remove_child(spark)


func _drop_coin() -> void:
	if _coins.size() == 3:
		_coins.pop_front().free()
	var coin: Node2D = coin_scene.instantiate()
	coin.worth = 5
	add_child(coin)
	_coins.append(coin)


func _grow_leaves() -> void:
	for _i: int in 4:
		add_child.call_deferred(load("res://leaf.tscn").instantiate())
