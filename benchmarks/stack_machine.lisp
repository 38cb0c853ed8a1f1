; The stack machine of workloads/stack_machine.pvs as an ACL2 model, running the program of
; machine_loop.pvs. The state is a single-threaded object. Guards are verified and the code is
; compiled, so it runs as raw Lisp, in place. As in the spec, cells are unbounded naturals.

(defstobj st
  (counter :type (integer 0 1023) :initially 0)
  (stk :type t :initially nil)
  (halted :type t :initially nil)
  (mem :type (array (integer 0 *) (1024)) :initially 0)
  (op :type (array (integer 0 12) (1024)) :initially 12)
  (arg1 :type (array (integer 0 1023) (1024)) :initially 0)
  (arg2 :type (array (integer 0 1023) (1024)) :initially 0)
  :inline t)

(defmacro addressp (x) `(and (natp ,x) (<= ,x 1023)))
(defmacro address (x) `(the (integer 0 1023) ,x))

; What the recognizer of an array says of its cells, before and after a write.
(defmacro defcells (array &optional most)
  (let ((held `(and (,array l) (natp i) (< i (len l)))))
    `(progn
       (defthm ,(packn (list array '-type))
         (implies (and (,array l) (force (natp i)) (force (< i (len l)))) (natp (nth i l)))
         :rule-classes :type-prescription)
       ,@(and most `((defthm ,(packn (list array '-bound))
                       (implies ,held (<= (nth i l) ,most))
                       :rule-classes :linear)))
       (defthm ,(packn (list array '-write))
         (implies (and ,held (natp x) (<= x ,(or most 'x))) (,array (update-nth i x l)))))))

(defcells memp)
(defcells opp 12)
(defcells arg1p 1023)
(defcells arg2p 1023)
(in-theory (disable nth update-nth len memp opp arg1p arg2p))

(defconst *opcodes* '(move movei movewind moverind add sub incr decr jump jumpz call ret halt))

(defmacro goto (a) `(update-counter (address ,a) st))
(defmacro store (a v) `(let ((st (update-memi (address ,a) ,v st))) (goto next)))
(defmacro monus (a b) `(let ((x ,a) (y ,b)) (if (> x y) (- x y) 0)))
(defmacro halt () '(update-halted t st))

(defun-inline execute (st)
  (declare (xargs :stobjs st))
  (let* ((pc (counter st)) (a (arg1i pc st)) (b (arg2i pc st)) (next (if (< pc 1023) (+ pc 1) 0)))
    (declare (type (integer 0 1023) pc a b next))
    (case (the (integer 0 12) (opi pc st))
      (0 (store a (memi b st)))
      (1 (store a b))
      (2 (if (<= (memi a st) 1023) (store (memi a st) (memi b st)) (halt)))
      (3 (if (<= (memi b st) 1023) (store a (memi (address (memi b st)) st)) (halt)))
      (4 (store a (+ (memi a st) (memi b st))))
      (5 (store a (monus (memi a st) (memi b st))))
      (6 (store a (+ (memi a st) 1)))
      (7 (store a (monus (memi a st) 1)))
      (8 (goto a))
      (9 (goto (if (eql (memi a st) 0) b next)))
      (10 (let ((st (update-stk (cons next (stk st)) st))) (goto a)))
      (11 (let ((stk (stk st)))
            (if (and (consp stk) (addressp (car stk)))
                (let ((st (update-stk (cdr stk) st))) (goto (car stk)))
              (halt))))
      (otherwise (halt)))))

(defthm execute-keeps-the-state
  (implies (stp st) (stp (execute st))))

(defun run (n st)
  (declare (type (unsigned-byte 59) n)
           (xargs :stobjs st :guard-hints (("Goal" :in-theory (disable stp execute)))))
  (if (or (zp n) (halted st))
      st
    (let ((st (execute st))) (run (the (unsigned-byte 59) (- n 1)) st))))

(defun load-program (at text st)
  (declare (xargs :stobjs st :mode :program))
  (if (endp text)
      st
    (let* ((st (update-opi at (position (first (car text)) *opcodes*) st))
           (st (update-arg1i at (second (car text)) st))
           (st (update-arg2i at (third (car text)) st)))
      (load-program (+ at 1) (cdr text) st))))

(defconst *program*
  '((jump 14 0) (halt 0 0) (move 4 1) (sub 4 2) (jumpz 4 12) (incr 2 0)
    (moverind 4 2) (moverind 5 3) (sub 5 4) (jumpz 5 2) (move 3 2) (jump 2 0)
    (ret 0 0) (halt 0 0) (movei 6 16) (movei 9 389) (add 7 9) (move 8 7)
    (movei 10 1008) (sub 8 10) (jumpz 8 23) (move 7 8) (decr 7 0)
    (movewind 6 7) (incr 6 0) (movei 8 1001) (sub 8 6) (jumpz 8 29) (jump 16 0)
    (movei 1 1000) (movei 2 16) (movei 3 16) (call 2 0) (add 11 3) (jump 14 0)))

; Prints "timed VALUE MICROSECONDS", the processor time being that of the run alone.
(defun bench (n st state)
  (declare (xargs :stobjs (st state) :mode :program))
  (let* ((st (load-program 0 *program* st))
         (st (update-memi 7 (mod n 1000) st)))
    (mv-let (start state) (read-run-time state)
      (let ((st (run n st)))
        (mv-let (end state) (read-run-time state)
          (prog2$ (cw "~%timed ~x0 ~x1~%" (+ (* 1024 (memi 11 st)) (counter st)) (round (* 1000000 (- end start)) 1))
                  (mv st state)))))))

(comp t)
