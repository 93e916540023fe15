(synth-fun f ((x Int)) Int ((S Int (T (* S S) (div S S) (mod S S) (ite (< S T) S S))) (T Int (x 2 (abs S) (let ((u Int T)) (+ u u))))))
(constraint (= (f 3) 9))
(constraint (= (f -4) 16))
