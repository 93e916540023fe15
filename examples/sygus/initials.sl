; A surname and an initial, from a full name.
(set-logic SLIA)

(synth-fun cite ((name String)) String
    ((S String) (I Int))
    ((S String (name " " "," "." (str.++ S S) (str.at S I) (str.substr S I I)))
     (I Int (0 1 (+ I I) (str.len S) (str.indexof S S I)))))

(constraint (= (cite "Ada Lovelace") "Lovelace, A."))
(constraint (= (cite "Grace Hopper") "Hopper, G."))
(constraint (= (cite "Kurt G\u{f6}del") "G\u{f6}del, K."))

(check-synth)
