# Model-labelled: the type that each of these nouns has in reviews of shops and services. They label the reviews in
# EWT's training set. Premises are a company there, unless someone is in them or goes into them.
premises: place store restaurant shop hotel salon office bar pub garage dealership establishment gym studio motel cafe clinic spa facility hospital
company: business company firm chain dealer
person: people folk guy person customer owner lady man woman patient client guest reviewer neighbor member jerk individual gentleman
jobposition: staff manager doctor mechanic vet employee chef instructor dentist server worker teacher surgeon waitress waiter contractor receptionist director technician
group: management crew group couple
organization: team department
school: school
activity: service job work care help repair treatment visit surgery procedure lesson trip haircut pedicure delivery inspection purchase tour stay wait ride attempt mistake workmanship hospitality attention favor test cleaning
event: experience appointment wedding party event occasion
possession: price money cost fee cash charge deposit bill budget payment rate pricing dollar buck tip discount refund
time: time year day minute night week month hour morning weekend evening afternoon today yesterday
food: food pizza meal dish dinner lunch breakfast salad cheese sandwich dessert sauce soup salsa entree ingredient roll slice
message: review call question quote estimate comment advice answer request email complaint recommendation response information menu word
cognition: problem issue reason fact option choice opinion result expectation skill knowledge detail concern attitude idea
attribute: quality way style professionalism value color size manner rudeness
state: atmosphere life condition situation need
artifact: product item stuff gift equipment decor tire tattoo
vehicle: car vehicle truck bike
mammal: dog cat pet horse
bodypart: hair nail tooth
room: room bathroom suite
location: area location spot
