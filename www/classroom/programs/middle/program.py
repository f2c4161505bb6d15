# The middle one of three numbers.
def middle(a, b, c):
    answer = b
    if a <= b:
        if c < a:
            answer = a
        elif c < b:
            answer = c
    elif c >= a:
        answer = c
    elif c > b:
        answer = c
    return answer
