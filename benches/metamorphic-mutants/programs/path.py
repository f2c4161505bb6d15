def push(heap, item):
    heap.append(item)
    at = len(heap) - 1
    while at > 0:
        parent = (at - 1) // 2
        if heap[parent] <= heap[at]:
            break
        heap[parent], heap[at] = heap[at], heap[parent]
        at = parent


def pop(heap):
    top = heap[0]
    item = heap.pop()
    if len(heap) > 0:
        heap[0] = item
        at = 0
        while 2 * at + 1 < len(heap):
            child = 2 * at + 1
            if child + 1 < len(heap) and heap[child + 1] < heap[child]:
                child = child + 1
            if heap[at] <= heap[child]:
                break
            heap[at], heap[child] = heap[child], heap[at]
            at = child
    return top


def exits_by_town(roads):
    exits = {}
    for here, there, cost, toll in roads:
        if here == there:
            continue
        if toll > 0:
            cost = cost + toll * 2
        exits.setdefault(here, []).append((there, cost))
        exits.setdefault(there, []).append((here, cost))
    return exits


def main(roads, start, goal):
    if start == goal:
        return 0
    exits = exits_by_town(roads)
    if start not in exits or goal not in exits:
        return -1
    best = {start: 0}
    heap = [(0, start)]
    while len(heap) > 0:
        distance, town = pop(heap)
        if town == goal:
            return distance
        if distance > best[town]:
            continue
        for neighbour, cost in exits[town]:
            arrival = distance + cost
            if neighbour not in best:
                best[neighbour] = arrival
                push(heap, (arrival, neighbour))
            elif arrival < best[neighbour]:
                best[neighbour] = arrival
                push(heap, (arrival, neighbour))
    return -1
