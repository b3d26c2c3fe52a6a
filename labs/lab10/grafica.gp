load "massif.gp"
