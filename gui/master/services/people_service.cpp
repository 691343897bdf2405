#include "gui/master/services/people_service.h"

#include "common/os/crypto.h"
#include "common/wire/curve_keys.h"
#include "gui/master/store/record_views.h"
#include "gui/master/store/store.h"

#include <algorithm>

namespace thresher {

api::People PeopleService::list(const api::ListPeople& /*request*/) const {
    return {viewOf(m_surroundings.store.people())};
}

api::People PeopleService::change(const Caller& caller, const api::ChangePerson& request) {
    Person person = recordOf(request.person);
    const std::vector<Person> people = m_surroundings.store.people();
    if (request.revokes) {
        if (std::ranges::count(people, person.name, &Person::name) == 0) {
            refuse("person.unknown", {{"name", person.name}});
        }
        m_surroundings.store.remove(person);
        m_surroundings.outbox.havePeopleChanged = true;
        return {viewOf(m_surroundings.store.people())};
    }
    if (person.name.find_first_not_of(" \t\n") == std::string::npos) {
        refuse("person.no_name");
    }
    if (person.name == caller.person && !person.isAdmin) {
        refuse("person.is_caller", {{"name", person.name}});
    }
    person.key = toHex(parsePublicKey(person.key));
    if (const auto twin = std::ranges::find(people, person.key, &Person::key);
        twin != people.end() && twin->name != person.name) {
        refuse("person.key_in_use", {{"name", twin->name}});
    }
    m_surroundings.store.save(person);
    m_surroundings.outbox.havePeopleChanged = true;
    return {viewOf(m_surroundings.store.people())};
}

} // namespace thresher
