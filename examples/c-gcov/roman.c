/* Reads Roman numerals, with one fault. */

static int digit(char letter)
{
    switch (letter) {
    case 'I': return 1;
    case 'V': return 5;
    case 'X': return 10;
    case 'L': return 50;
    case 'C': return 100;
    case 'D': return 500;
    case 'M': return 1000;
    default: return 0;
    }
}

/* The numeral's value, or -1 if it holds another letter. */
int roman(const char *numeral)
{
    int total = 0;
    for (; *numeral; numeral++) {
        int value = digit(numeral[0]);
        if (value == 0)
            return -1;
        if (value < digit(numeral[1]))
            total -= 1; /* The fault: it should subtract `value`. */
        else
            total += value;
    }
    return total;
}
