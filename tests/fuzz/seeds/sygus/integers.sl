(synth-fun |p q| ((x Int) (y Int)) Bool)
(constraint (|p q| 9223372036854775807 (let ((z 2)) (* z z))))
(constraint (not (|p q| -1 0)))
