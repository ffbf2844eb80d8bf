"""How the time and memory of pk.count grow with a board's length and with its width.

python benchmarks/counting_growth.py
"""

from functools import partial

from boards import pairs, rectangle
from counting_speed import count_afresh
from measure import cpu_seconds, peak_megabytes, print_header, print_machine, print_row

SIZES = [(6, 50), (6, 500), (6, 5000), (10, 10), (14, 14), (18, 18)]


def main() -> None:
    print_machine("numpy")
    print_header("Dominoes on", "Digits in the count", "Seconds", "Peak MB")
    for rows, columns in SIZES:
        case = pairs("square", rectangle(rows, columns))
        tilings, seconds = cpu_seconds(partial(count_afresh, case))
        megabytes = round(peak_megabytes(count_afresh, case))
        print_row([f"{rows}x{columns}", f"{len(str(tilings)):,}", f"{seconds:.3f}", megabytes])


if __name__ == "__main__":
    main()
