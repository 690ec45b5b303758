# The events, after the game, by which the cost of one object is measured: batches that come and go.
#
# Taking a node out of the tree renumbers every later sibling, so the cost depends on how many are
# alive and on how old those are that go. Both are made to be like the game's.
extends Reference

const CYCLES: int = 15
const MIN_BATCH: int = 5
const MAX_BATCH: int = 50

var filling: Array = []  # brings the live objects to their usual number
var arrivals: Array = []
var departures: Array = []  # an array for each cycle
var _serials: Array = []  # of the live objects
var _spawns: int = 0


func _init(frames: Array, is_scratch: Array) -> void:
	var spawned: Array = []  # nodes only
	var is_node: Array = []  # by serial
	var despawns: int = 0
	for events in frames:
		for event in events:
			if event < 0:
				despawns += 1
				continue
			is_node.append(not is_scratch[event - 1])
			if is_node[-1]:
				spawned.append(event)
			else:
				despawns -= 1
	if despawns == 0:
		return
	var batch: int = int(clamp(despawns / frames.size(), MIN_BATCH, MAX_BATCH))
	var older_shares: Array = []
	var live_sum: int = 0
	var seen: int = 0
	for events in frames:
		for event in events:
			seen += int(event < 0 and is_node[_serials[-event - 1]])
			while event < 0 and seen * batch >= (older_shares.size() + 0.5) * despawns:
				older_shares.append(_by_age().find(_serials[-event - 1]) / float(_serials.size()))
				live_sum += _serials.size()
			_apply(event)
	for i in range(batch):
		arrivals.append(spawned[i * spawned.size() / batch])
	while _serials.size() != live_sum / batch:
		var too_few: bool = _serials.size() < live_sum / batch
		filling.append(_apply(arrivals[_spawns % batch] if too_few else -_serials.size()))
	for _cycle in range(CYCLES):
		departures.append(_cycle_departures(older_shares))


func _cycle_departures(older_shares: Array) -> Array:
	for event in arrivals:
		_apply(event)
	var by_age: Array = _by_age()
	var events: Array = []
	for share in older_shares:
		var rank: int = int(share * by_age.size())
		events.append(_apply(-1 - _serials.find(by_age[rank])))
		by_age.remove(rank)
	return events


func _by_age() -> Array:
	var sorted: Array = _serials.duplicate()
	sorted.sort()
	return sorted


func _apply(event: int) -> int:
	if event > 0:
		_serials.append(_spawns)
		_spawns += 1
	else:
		_serials[-event - 1] = _serials[-1]
		_serials.pop_back()
	return event
