from allauth.account.auth_backends import AuthenticationBackend
from django.db.models import QuerySet

from battles.lib.prepared import prepared
from battles.lib.users import users_called
from battles.notices.reading import bell
from spacewars.accounts.models import User


class Backend(AuthenticationBackend):  # type: ignore[misc]
    def _authenticate_by_username(self, username: str, password: str) -> User | None:
        """allauth leaves capitals to the database, and SQLite knows only ASCII's."""
        return next((user for user in users_called(username) if self._check_password(user, password)), None)

    def get_user(self, user_id: int) -> User | None:
        """The header's bell comes in the same query."""
        return next((user for user in _user(user_id) if self.user_can_authenticate(user)), None)


@prepared
def _user(user_id: int) -> QuerySet[User]:
    return User.objects.annotate(**bell()).filter(pk=user_id)
