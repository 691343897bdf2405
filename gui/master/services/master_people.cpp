#include "gui/master/services/master.h"

#include "common/os/crypto.h"
#include "common/wire/curve_keys.h"
#include "gui/api/masking.h"
#include "gui/master/store/record_views.h"
#include "gui/master/store/store.h"

namespace thresher {
namespace {

template <class T, class... Types>
concept OneOf = (std::same_as<T, Types> || ...);

/// Whatever is not named here or in `authorise` is for admins alone.
template <class Request>
concept OpenToAll =
    ReadRequest<Request> ||
    OneOf<Request, api::Subscribe, api::ListExperiments, api::GetExperiment, api::GetConfig, api::ListTrials,
          api::GetTrial, api::ListQueue, api::ListCheckpoints, api::GetCheckpoint, api::ListModels, api::ListAgents,
          api::ListSlots, api::GetGpuHistory, api::GetDiskUse, api::GetMasterLog, api::ListPeople, api::ReadParcel,
          api::AppendToParcel, api::ImportParcel, api::GetLessons, api::ListOutputs>;

void requireAdminIf(bool isNeeded) {
    if (isNeeded) {
        refuse("person.not_admin");
    }
}

} // namespace

void Master::authorise(const Caller& caller, const api::Request& request) {
    if (caller.isAdmin) {
        return;
    }
    const auto requireOwner = [&](const std::string& owner) {
        if (owner != caller.person) {
            owner.empty() ? refuse("person.not_admin") : refuse("person.not_owner", {{"owner", owner}});
        }
    };
    const auto requireCheckpoint = [&](const std::string& uuid) {
        requireOwner(searchOf(answer(api::GetCheckpoint{uuid, true}).experiment).experiment().owner);
    };
    // Its config lies among its code, and its trials would run with those secrets.
    const auto requireOwnerOfSecrets = [&](const Experiment& experiment) {
        if (!secretsIn(experiment.config).isEmpty()) {
            requireOwner(experiment.owner);
        }
    };
    // A checkpoint that is registered cannot be deleted any more.
    const auto requireModel = [&](const api::ChangeModel& change) {
        for (const Model& model : m_registry.models()) {
            if (model.name == change.model && change.kind != api::ChangeModel::Kind::Get) {
                requireOwner(model.owner);
            }
        }
        if (change.kind == api::ChangeModel::Kind::Register) {
            requireCheckpoint(change.checkpoint);
        }
    };
    std::visit(
        [&]<class Request>(const Request& body) {
            if constexpr (OneOf<Request, api::ChangeExperiment, api::Reconfigure, api::Annotate, api::Continue,
                                api::AddTrial, api::DeleteOutputs>) {
                requireOwner(experimentOf(body.experiment).owner);
            } else if constexpr (OneOf<Request, api::ReadCheckpoint>) {
                // Scripts write their settings into their outputs, secrets included.
                if (const Checkpoint& one = m_checkpoints.stored(body.uuid); one.outputs) {
                    requireOwnerOfSecrets(experimentOf(one.experiment));
                }
            } else if constexpr (OneOf<Request, api::KillTrial, api::StopTrial, api::ReviveTrial>) {
                requireOwner(searchOf(body.trial).experiment().owner);
            } else if constexpr (OneOf<Request, api::ChangeCheckpoint, api::DeleteCheckpoint>) {
                requireCheckpoint(body.uuid);
            } else if constexpr (OneOf<Request, api::ChangeModel>) {
                requireModel(body);
            } else if constexpr (OneOf<Request, api::ReadCode, api::Recheck>) {
                requireOwnerOfSecrets(searchOf(body.experiment).experiment());
            } else if constexpr (OneOf<Request, api::Reproduce>) {
                requireOwnerOfSecrets(searchOf(body.trial).experiment());
            } else if constexpr (OneOf<Request, api::Submit>) {
                if (body.codeOf) {
                    requireOwnerOfSecrets(searchOf(*body.codeOf).experiment());
                }
            } else if constexpr (OneOf<Request, api::ChangeAgent>) {
                requireAdminIf(!body.assignments.empty() || body.state || body.redials);
            } else if constexpr (OneOf<Request, api::PackParcel>) {
                requireAdminIf(!body.experiment);
            } else {
                requireAdminIf(!OpenToAll<Request>);
            }
        },
        request);
}

api::People Master::answer(const api::ListPeople& /*request*/) {
    return {viewOf(m_surroundings.store.people())};
}

api::People Master::answer(const api::ChangePerson& request) {
    Person person = recordOf(request.person);
    const std::vector<Person> people = m_surroundings.store.people();
    if (request.revokes) {
        if (std::ranges::count(people, person.name, &Person::name) == 0) {
            refuse("person.unknown", {{"name", person.name}});
        }
        m_surroundings.store.remove(person);
        return {viewOf(m_surroundings.store.people())};
    }
    if (person.name.find_first_not_of(" \t\n") == std::string::npos) {
        refuse("person.no_name");
    }
    if (person.name == m_person && !person.isAdmin) {
        refuse("person.is_caller", {{"name", person.name}});
    }
    person.key = toHex(parsePublicKey(person.key));
    if (const auto twin = std::ranges::find(people, person.key, &Person::key);
        twin != people.end() && twin->name != person.name) {
        refuse("person.key_in_use", {{"name", twin->name}});
    }
    m_surroundings.store.save(person);
    return {viewOf(m_surroundings.store.people())};
}

} // namespace thresher
