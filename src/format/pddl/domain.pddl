; Sokoban, with the names of the planning competitions of 2008 and 2011. A plan costs its pushes.
(define (domain sokoban-sequential)
  (:requirements :typing :action-costs)
  (:types thing location direction - object
          player stone - thing)
  (:predicates (at ?thing - thing ?cell - location)
               (clear ?cell - location)
               (at-goal ?stone - stone)
               (IS-GOAL ?cell - location)
               (IS-NONGOAL ?cell - location)
               (MOVE-DIR ?cell ?next - location ?way - direction))
  (:functions (total-cost) - number)

  (:action move
    :parameters (?player - player ?here ?next - location ?way - direction)
    :precondition (and (at ?player ?here) (MOVE-DIR ?here ?next ?way) (clear ?next))
    :effect (and (not (at ?player ?here)) (clear ?here)
                 (at ?player ?next) (not (clear ?next))))

  (:action push-to-goal
    :parameters (?player - player ?stone - stone ?here ?next ?beyond - location ?way - direction)
    :precondition (and (at ?player ?here) (MOVE-DIR ?here ?next ?way)
                       (at ?stone ?next) (MOVE-DIR ?next ?beyond ?way)
                       (clear ?beyond) (IS-GOAL ?beyond))
    :effect (and (not (at ?player ?here)) (clear ?here)
                 (not (at ?stone ?next)) (at ?player ?next)
                 (not (clear ?beyond)) (at ?stone ?beyond)
                 (at-goal ?stone) (increase (total-cost) 1)))

  (:action push-to-nongoal
    :parameters (?player - player ?stone - stone ?here ?next ?beyond - location ?way - direction)
    :precondition (and (at ?player ?here) (MOVE-DIR ?here ?next ?way)
                       (at ?stone ?next) (MOVE-DIR ?next ?beyond ?way)
                       (clear ?beyond) (IS-NONGOAL ?beyond))
    :effect (and (not (at ?player ?here)) (clear ?here)
                 (not (at ?stone ?next)) (at ?player ?next)
                 (not (clear ?beyond)) (at ?stone ?beyond)
                 (not (at-goal ?stone)) (increase (total-cost) 1))))
