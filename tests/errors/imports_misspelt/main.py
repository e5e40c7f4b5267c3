import geometri
from geometry import areas
