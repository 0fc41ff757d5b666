"""Makes the tile of light and dark noise that gives the battlefield's ground its grain. It needs Pillow.

python scripts/ground_grain.py
"""

from pathlib import Path

import numpy as np
from PIL import Image

SIZE, LEVELS, STRONGEST = 256, 9, 52
TILE = Path(__file__).parents[1] / "src/moderati/ui/static/screen/grain.png"


def main():
    # Noise that is shaped in the frequency domain wraps round, so the tile has no seam.
    frequency = np.hypot(*np.meshgrid(np.fft.fftfreq(SIZE), np.fft.fftfreq(SIZE)))
    white = np.fft.fft2(np.random.default_rng(1).normal(size=(SIZE, SIZE)))
    heights = np.fft.ifft2(white / np.maximum(frequency, 0.02) ** 1.7).real
    relief = heights - np.roll(heights, (-2, -1), (0, 1))  # lit from the top left, as the terrain is
    shades = 0.4 * heights / heights.std() - relief / relief.std()
    middle = LEVELS // 2
    tile = Image.fromarray(np.clip(np.rint(shades * 1.2) + middle, 0, LEVELS - 1).astype("uint8"))
    tile.putpalette([255 * (level > middle) for level in range(LEVELS) for _ in "rgb"])
    opacities = bytes(STRONGEST * abs(level - middle) // middle for level in range(LEVELS))
    tile.save(TILE, optimize=True, bits=4, transparency=opacities)


if __name__ == "__main__":
    main()
