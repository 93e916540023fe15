; The name of the organisation in an e-mail address.
(set-logic SLIA)
(synth-fun f ((mail String)) String
  ((S String (mail "@" "." (str.++ S S) (str.substr S I I) (str.replace S S S)))
   (I Int (0 1 (+ I I) (- I I) (str.len S) (str.indexof S S I)))))
(constraint (= (f "ada@example.org") "example"))
(constraint (= (f "alan.turing@test.co.uk") "test"))
(constraint (= (f "k.g@invalid.at") "invalid"))
(check-synth)
