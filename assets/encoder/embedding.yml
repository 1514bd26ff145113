# Model-labelled: what a verb or adjective implies of the clause under it, from -3 (it didn't happen) to 3 (it did).
# A frame is written as in sentences.txt, with * for the word. Under it stand its groups of words, each after two
# numbers: for the word affirmed, and negated. An underscore is a space, and "be_" marks an adjective or a passive.
"* that? clause":
  3 2.7: >-
    know realize realise notice discover learn find_out figure_out remember recall forget regret resent appreciate understand
    recognize recognise love hate like dislike mind care note grasp see observe spot detect comprehend lament rejoice marvel
    deplore detest relish overlook ignore conceal hide celebrate tolerate enjoy rue mourn grieve recollect register
    be_aware be_glad be_sorry be_happy be_sad be_angry be_upset be_surprised be_shocked be_amazed be_pleased be_proud
    be_annoyed be_disappointed be_relieved be_grateful be_thrilled be_delighted be_embarrassed be_ashamed be_furious be_lucky
    be_astonished be_horrified be_outraged be_bothered be_troubled be_disturbed be_amused be_impressed be_stunned be_offended
    be_irritated be_frustrated be_disgusted be_saddened be_devastated be_excited be_thankful be_alarmed be_puzzled be_unaware
    be_startled be_dismayed be_elated be_flattered be_hurt be_distressed be_appalled be_reminded be_informed be_notified
  2.8 1.7: >-
    admit reveal disclose acknowledge mention point_out confess divulge explain concede emphasize stress accept publicize
    let_on complain boast brag apologize uncover expose advertise broadcast underline highlight gloat hear
  2.8 -0.3: >-
    prove show confirm demonstrate establish verify ensure make_sure determine find ascertain certify document guarantee
    deduce conclude indicate check witness be_shown be_certain be_sure see_to_it
  1.8 0: >-
    say report announce state declare write add reply answer testify insist tell_us tell_me tell_them tell_reporters argue
    maintain assert swear remark comment shout whisper yell scream murmur mutter post tweet email text repeat agree warn
    respond attest affirm proclaim exclaim protest object joke sing sob snap growl grumble stammer blurt_out signal record
    read be_told be_assured be_warned assure_us inform_us promise vow contend communicate convey teach preach reiterate
  1 -1.4: >-
    think believe suppose assume guess feel reckon suspect figure gather presume infer sense trust estimate expect reason
    calculate bet consider judge decide perceive surmise be_convinced be_confident be_persuaded
  0.5 -0.3: >-
    claim allege suggest imply hint speculate theorize hypothesize insinuate propose fear worry predict charge conjecture
    gossip be_afraid be_worried be_concerned be_scared be_hopeful
  -0.6 -0.3: hope pray anticipate forecast envision picture
  -2.2 0: pretend dream imagine fantasize wish lie feign fake hallucinate make_believe be_misled be_fooled fabricate
  -1.5 2.2: deny doubt dispute contest question disagree refute disprove disbelieve be_doubtful be_skeptical
"* whether|if clause":
  0 0: >-
    ask wonder check know say investigate question debate consider decide inquire test remember see be_unsure be_asked care
"* not? to do":
  2.9 -2.9: >-
    manage dare bother happen get remember condescend deign care contrive see_fit have_the_courage have_the_nerve have_time
    have_the_chance take_the_trouble take_the_time find_time come live proceed go_on venture turn_out grow serve hasten
    hurry rush stay stop be_able be_quick be_lucky_enough be_kind_enough be_brave_enough get_the_chance use think
  2.6 -2.2: begin start continue commence be_seen be_heard be_found be_observed be_known be_shown
  2.2 -2: choose opt elect decide be_allowed be_permitted know
  2.5 -0.7: >-
    have be_forced be_compelled be_made be_obliged be_driven be_coerced be_pressured be_persuaded be_convinced be_led
    be_induced be_moved be_prompted be_inspired be_provoked be_bribed be_helped be_enabled be_manipulated be_motivated
  2.7 1.2: >-
    be_glad be_happy be_pleased be_delighted be_surprised be_shocked be_proud be_thrilled be_relieved be_sorry be_sad
    be_lucky be_right be_wrong be_wise be_foolish be_stupid be_amazed be_honored be_fortunate be_disappointed be_annoyed
    be_horrified be_astonished be_upset be_the_first be_crazy be_stunned be_saddened be_amused love like hate be_slow
  0.7 -1.7: >-
    agree seem appear tend consent volunteer claim be_said be_believed be_thought be_reported be_alleged be_rumored
    be_hired be_chosen be_paid be_picked be_selected be_trained be_assigned be_appointed be_sent be_taught learn arrange
    struggle be_authorized be_licensed be_elected
  -0.8 -1.7: >-
    try attempt seek strive aim offer promise vow pledge swear need prepare resolve endeavor fight work ask apply undertake
    be_asked be_told be_ordered be_invited be_urged be_encouraged be_advised be_instructed be_required be_requested be_begged
    be_willing be_ready be_determined be_commanded be_directed be_challenged be_reminded be_warned be_free be_likely prefer
  -1.8 -1.7: >-
    want hope wish plan intend expect long yearn desire threaten propose demand beg wait aspire itch ache crave plot
    conspire scheme be_eager be_keen be_anxious be_expected be_scheduled be_set be_due be_tempted be_dying be_desperate
  -2.3 -1.8: be_about be_going be_supposed be_meant
  -1.7 1.7: mean
  -2.9 2.7: fail forget neglect omit
  -2.8 1: refuse decline be_unable be_unwilling be_forbidden be_too_tired be_too_scared be_too_busy be_powerless cease
  -1.6 2: hesitate be_reluctant be_afraid be_scared be_hesitant be_ashamed fear be_loath
  -2.4 -0.5: pretend be_unlikely
"* B:object not? to do<B":
  2.7 -1: >-
    force compel cause get persuade convince induce lead drive oblige coerce prompt inspire provoke help enable bribe push
    spur move motivate pressure
  1.8 -2.5: allow permit authorize hire pay teach train send trust choose appoint
  -0.6 -1: >-
    ask tell order urge encourage invite advise beg instruct remind warn require command direct challenge dare implore
    petition request call_on appeal_to plead_with count_on rely_on signal press lobby entreat beseech shout_at depend_on
  -1.7 -0.6: want expect need intend wish wait_for long_for
  -2.5 0.5: forbid
"* B:object do<B":
  2.8 -1.6: make let help have
  2.9 -0.5: see hear watch feel notice
"* B:object doing<B":
  2.9 -0.6: see hear watch catch find spot notice keep leave film observe remember
  -2 -0.5: imagine picture envision
"* doing":
  2.9 -2.5: start begin keep continue resume end_up wind_up keep_on go_on carry_on succeed_in persist_in try practice get_around_to
  2.9 1.8: >-
    enjoy regret love hate like dislike mind resent finish appreciate relish admit admit_to confess_to apologize_for
    be_proud_of be_sorry_for be_arrested_for be_fined_for be_praised_for be_punished_for be_known_for be_tired_of get_away_with
    boast_about brag_about complain_about be_busy acknowledge mention be_used_to be_convicted_of be_fired_for
  2.7 -0.8: remember recall report be_caught be_seen be_guilty_of insist_on be_responsible_for
  -2.8 2.6: avoid refrain_from resist escape abstain_from keep_from skip stop_short_of be_prevented_from be_stopped_from
  -2 2.8: stop quit give_up cease
  -2 1.8: deny put_off postpone delay be_banned_from be_barred_from rule_out decide_against
  -1.7 -1.7: >-
    consider contemplate suggest propose recommend discuss imagine plan_on think_about think_of dream_of talk_about
    look_forward_to risk feel_like be_afraid_of be_interested_in be_capable_of anticipate fancy be_close_to come_close_to
  0.2 0: be_accused_of be_suspected_of be_charged_with
"* B:object from doing<B":
  -2.9 2.2: prevent stop keep bar ban prohibit block dissuade deter restrain save exempt excuse hinder
  -1.5 0: discourage
"* B:object for doing<B":
  2.8 2.3: >-
    thank praise blame criticize criticise punish forgive fine arrest fire sue scold mock reward commend applaud condemn
    admire hate love congratulate jail slam attack pay respect reprimand tease ridicule suspend honor berate rebuke
"* B:object of doing<B":
  0 0: accuse suspect
  2.5 -0.5: convict
  -2 0: acquit clear
"* B:object with doing<B":
  0.7 0: charge credit task help
"* B:object into doing<B":
  2.7 -1.8: talk trick force pressure bully fool shame scare coax lure con goad manipulate
"* B:object out_of doing<B":
  -2.7 1.5: talk scare
